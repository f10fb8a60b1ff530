type File = { fileName: string };

export const platform = {
  'worker.crashed': ({ detail }: { detail: string }) => `A background worker crashed (${detail}).`,
  'worker.notLoaded': () => 'The script of a background worker could not be loaded. Reload the page.',

  'source.notFound': ({ fileName }: File) => `“${fileName}” does not exist.`,
  'source.isDirectory': ({ fileName }: File) => `“${fileName}” is a directory, not a file.`,
  'source.changed': ({ fileName }: File) =>
    `“${fileName}” was modified or replaced after it was opened. Open it again.`,

  'url.invalid': ({ url }: { url: string }) => `“${url}” is not a URL: it must start with https:// or http://.`,
  'url.unreachable': ({ fileName }: File) =>
    `“${fileName}” could not be fetched. Check the URL, the connection, and that the server allows cross-origin requests (CORS).`,
  'url.stalled': ({ fileName }: File) =>
    `The server of “${fileName}” stopped sending data. Check the connection, and open it again.`,
  'url.httpError': ({ fileName, status }: File & { status: number }) =>
    `“${fileName}” was refused by its server (HTTP ${status}). Check the URL.`,
  'url.rangesUnsupported': ({ fileName }: File) =>
    `“${fileName}” is on a server that does not support range requests. Download it, and open the copy.`,
  'url.sizeHidden': ({ fileName }: File) =>
    `The server of “${fileName}” does not reveal the file size. Configure it to send “Access-Control-Expose-Headers: Content-Range”, or download the file and open the copy.`,
};
