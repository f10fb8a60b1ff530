/** Opens the file picker. Resolves to an empty array if the user cancels. */
export function promptForFiles(accept = ''): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, accept });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

const REVOKE_DELAY_MILLISECONDS = 60_000;

export const getFileStem = (fileName: string) => fileName.replace(/\.[^.]*$/, '');

export function downloadBlob(blob: Blob, name: string): void {
  const link = document.createElement('a');
  // With a specific MIME type, the browser would append its own extension.
  link.href = URL.createObjectURL(blob.slice(0, blob.size, 'application/octet-stream'));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_DELAY_MILLISECONDS);
}
