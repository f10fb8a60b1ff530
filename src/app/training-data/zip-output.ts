import { type FileSink, writeZip } from '../../formats/file-sink.ts';
import { streamToBlob } from '../../formats/stream-to-blob.ts';

/** Streams a zip into `file` if there is one, and otherwise returns it. */
export async function writeZipOutput<Result>(
  file: FileSystemFileHandle | undefined,
  fill: (sink: FileSink) => Promise<Result>,
): Promise<{ zip?: Blob; result: Result }> {
  if (file) return { result: await writeZip(await file.createWritable(), fill) };
  const [zip, result] = await streamToBlob((stream) => writeZip(stream, fill));
  return { zip, result };
}
