import { type Project, writeProject } from '../../formats/project/write.ts';
import { PROJECT_EXTENSION } from '../../formats/registry.ts';
import { createMessage, type Message } from '../../i18n/catalog.ts';
import { getErrorDetail } from '../../i18n/error.ts';
import type { Edit } from '../../survey/edit.ts';
import type { Survey } from '../../survey/survey.ts';
import { createSlice, type Slice } from '../state/slice.ts';
import { downloadBlob, getFileStem } from '../ui/files.ts';
import type { BackupRecord } from '../workspace/survey-storage.ts';

export interface BackupState extends BackupRecord {
  /** Whether the browser has promised not to evict this origin's storage. */
  readonly isPersistent: boolean;
  /** The browser forgets write access to `file` when the page closes. */
  readonly needsPermission?: boolean;
  readonly fileError?: Message;
}

/** The survey's copy outside the browser: a project file that is saved automatically, or else the last download. */
export interface Backup {
  readonly useState: Slice<BackupState>;
  getRecord(): BackupRecord;
  /** Loads no code and starts no worker, so it works whatever else has failed. */
  download(): void;
  chooseFile(): Promise<void>;
  /** Asks for permission if necessary. Returns whether the file was written. */
  saveFile(): Promise<boolean>;
  unlinkFile(): void;
  /** Writes any pending change to the file, without asking for permission. */
  flush(): Promise<unknown>;
}

/** The file is rewritten whole, so the pause after an edit grows with the survey. */
const MIN_DELAY_MS = 1500;
const DELAY_MS_PER_BUILDING = 0.2;
/** These follow from other changes. */
const UNCOUNTED_SETTINGS = ['versions', 'detection', 'modelConfidence'];

const listChangeKeys = ({ put = [], remove = [], settings = {} }: Edit) => [
  ...[...put, ...remove].map(({ id }) => id),
  ...Object.keys(settings).filter((key) => !UNCOUNTED_SETTINGS.includes(key)),
];

/** `onRecordChange` is called when `getRecord` changes for a reason other than an edit. */
export function startBackup(
  image: Project['image'],
  survey: Survey,
  record: BackupRecord,
  onRecordChange: () => void,
  signal: AbortSignal,
): Backup {
  const [useState, setState] = createSlice<BackupState>({ ...record, isPersistent: false });
  const fileName = getFileStem(image.name) + PROJECT_EXTENSION;
  const createBlob = () => writeProject({ image, content: survey.getContent() });
  let earlierChangeCount = record.changeCount;
  let changeKeys = new Set<string | number>();
  /** The changes since the content that is being written was taken. */
  let laterKeys = new Set<string | number>();
  const markSaved = (change: Partial<BackupState>) => {
    earlierChangeCount = 0;
    changeKeys = new Set(laterKeys);
    setState({ changeCount: changeKeys.size, savedAt: Date.now(), ...change });
    onRecordChange();
  };

  async function writeFile(): Promise<boolean> {
    const { file } = useState.getState();
    if (!file) return false;
    const { handle } = file;
    const needsPermission = (await handle.queryPermission({ mode: 'readwrite' })) !== 'granted';
    setState({ needsPermission });
    if (needsPermission) return false;
    try {
      if ((await handle.getFile()).lastModified !== file.lastModified) {
        setState({ fileError: createMessage('storage.fileChanged', { fileName: handle.name }) });
        return false;
      }
      laterKeys = new Set();
      await createBlob()
        .stream()
        .pipeTo(await handle.createWritable());
      const { lastModified } = await handle.getFile();
      if (useState.getState().file === file) markSaved({ file: { handle, lastModified }, fileError: undefined });
      return true;
    } catch (error) {
      setState({
        fileError: createMessage('storage.fileFailed', { fileName: handle.name, detail: getErrorDetail(error) }),
      });
      return false;
    }
  }
  let queue = Promise.resolve(false);
  const enqueueWrite = () => {
    queue = queue.then(writeFile);
    return queue;
  };
  const writeIfChanged = () => void (useState.getState().changeCount > 0 && enqueueWrite());

  let timer: ReturnType<typeof setTimeout> | undefined;
  let hasRequestedPersistence = false;
  const unsubscribe = survey.subscribe((edit) => {
    for (const key of listChangeKeys(edit)) for (const keys of [changeKeys, laterKeys]) keys.add(key);
    setState({ changeCount: earlierChangeCount + changeKeys.size });
    clearTimeout(timer);
    timer = setTimeout(writeIfChanged, MIN_DELAY_MS + DELAY_MS_PER_BUILDING * survey.buildingCount);
    // Some browsers prompt for persistence, so the request waits until there is work to keep.
    if (!hasRequestedPersistence) void navigator.storage.persist().then((isPersistent) => setState({ isPersistent }));
    hasRequestedPersistence = true;
  });
  void navigator.storage.persisted().then((isPersistent) => isPersistent && setState({ isPersistent }));
  signal.addEventListener('abort', () => {
    unsubscribe();
    clearTimeout(timer);
  });
  writeIfChanged();

  return {
    useState,
    getRecord() {
      const { changeCount, savedAt, file } = useState.getState();
      return { changeCount, savedAt, file };
    },
    download() {
      downloadBlob(createBlob(), fileName);
      if (useState.getState().file) return;
      laterKeys = new Set();
      markSaved({});
    },
    async chooseFile() {
      const types = [{ accept: { 'application/x-rooftrace': [PROJECT_EXTENSION as `.${string}`] } }];
      const handle = await showSaveFilePicker({ suggestedName: fileName, types });
      const file = { handle, lastModified: (await handle.getFile()).lastModified };
      // The file lacks the survey until the first write ends, even if nothing has changed.
      setState({ file, fileError: undefined, changeCount: Math.max(1, useState.getState().changeCount) });
      await enqueueWrite();
    },
    async saveFile() {
      await useState.getState().file?.handle.requestPermission({ mode: 'readwrite' });
      return enqueueWrite();
    },
    unlinkFile() {
      setState({ file: undefined, fileError: undefined, needsPermission: false });
      onRecordChange();
    },
    flush: () => (useState.getState().changeCount > 0 ? enqueueWrite() : queue),
  };
}
