import { RooftraceError } from '../../i18n/error.ts';

/** What the user chose or dropped. */
export interface FileSelection {
  /** By their paths. A directory that holds an orthophoto lists only its top level. */
  readonly files: ReadonlyMap<string, File>;
  readonly directoryName?: string;
  /** For reopening the files, in a browser that provides handles. */
  readonly handles?: readonly FileSystemHandle[];
}

/** A TIFF or a world file. Subdirectories beside one hold web tiles and the flight's photographs, by the thousand. */
const ORTHOPHOTO_FILE = /^[^/]*\.(g?tiff?|jgw|pgw|jpgw|pngw|wld)$/i;

/** A file or a directory, from either of the browser's two file system APIs. */
interface DirectoryEntry {
  readonly name: string;
  readFile?(): Promise<File>;
  listEntries?(): Promise<DirectoryEntry[]>;
}

const createSelection = (files: readonly File[], handles?: FileSelection['handles']): FileSelection => ({
  files: new Map(files.map((file) => [file.name, file])),
  handles,
});

export function readInputSelection(files: readonly File[]): FileSelection {
  const [directoryName] = files[0].webkitRelativePath.split('/');
  if (!directoryName) return createSelection(files);
  const entries = files.map((file) => [file.webkitRelativePath.slice(directoryName.length + 1), file] as const);
  const hasOrthophoto = entries.some(([path]) => ORTHOPHOTO_FILE.test(path));
  return { directoryName, files: new Map(entries.filter(([path]) => !hasOrthophoto || !path.includes('/'))) };
}

export async function readHandleSelection(handles: readonly FileSystemHandle[]): Promise<FileSelection> {
  const [first] = handles;
  if (first.kind === 'directory')
    return { files: new Map(await listFiles(wrapHandle(first))), directoryName: first.name, handles };
  return createSelection(
    await Promise.all(handles.map((handle) => (handle as FileSystemFileHandle).getFile())),
    handles,
  );
}

/** Must be called during the drop event. */
export async function readDropSelection(transfer: DataTransfer): Promise<FileSelection> {
  const items = [...transfer.items].filter(({ kind }) => kind === 'file');
  const files = [...transfer.files];
  const directory = items.map((item) => item.webkitGetAsEntry()).find((entry) => entry?.isDirectory);
  if (directory && files.length > 1) throw new RooftraceError('import.directoryAmongFiles');
  const itemHandles = await Promise.all(items.map((item) => item.getAsFileSystemHandle?.()));
  const handles = itemHandles.every(Boolean) ? (itemHandles as FileSystemHandle[]) : undefined;
  if (!directory) return createSelection(files, handles);
  return { directoryName: directory.name, handles, files: new Map(await listFiles(wrapEntry(directory))) };
}

async function listFiles(directory: DirectoryEntry, prefix = ''): Promise<[path: string, file: File][]> {
  const entries = (await directory.listEntries?.()) ?? [];
  const hasOrthophoto = entries.some(({ name }) => ORTHOPHOTO_FILE.test(prefix + name));
  const listEntryFiles = async (entry: DirectoryEntry): Promise<[string, File][]> => {
    if (entry.readFile) return [[prefix + entry.name, await entry.readFile()]];
    return hasOrthophoto ? [] : listFiles(entry, `${prefix}${entry.name}/`);
  };
  return (await Promise.all(entries.map(listEntryFiles))).flat();
}

function wrapHandle(handle: FileSystemHandle): DirectoryEntry {
  const { name } = handle;
  if (handle.kind === 'file') return { name, readFile: () => (handle as FileSystemFileHandle).getFile() };
  return { name, listEntries: () => Array.fromAsync((handle as FileSystemDirectoryHandle).values(), wrapHandle) };
}

function wrapEntry(entry: FileSystemEntry): DirectoryEntry {
  const { name } = entry;
  if (entry.isFile)
    return {
      name,
      readFile: () => new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
    };
  const listEntries = async () => {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const readBatch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    const entries: FileSystemEntry[] = [];
    // Browsers list a hundred entries at a time.
    for (let batch = await readBatch(); batch.length > 0; batch = await readBatch()) entries.push(...batch);
    return entries.map(wrapEntry);
  };
  return { name, listEntries };
}
