import { zipFiles } from '../formats/file-sink.ts';

/** One file to download: the only file itself, or a zip of several. */
export async function bundleFiles(files: readonly File[], zipName: string): Promise<File> {
  return files.length === 1 ? files[0] : new File([await zipFiles(files.map((file) => [file.name, file]))], zipName);
}
