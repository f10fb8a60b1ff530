/** A download is held whole before it is saved, so a larger zip streams into a file where the browser can do that. */
const MAX_DOWNLOAD_BYTES = 1e9;

/** Returns undefined if the zip is to be downloaded. */
export async function chooseZipFile(name: string, byteCount: number): Promise<FileSystemFileHandle | undefined> {
  return byteCount > MAX_DOWNLOAD_BYTES ? window.showSaveFilePicker?.({ suggestedName: name }) : undefined;
}
