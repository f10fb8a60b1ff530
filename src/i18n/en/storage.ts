type FileName = { fileName: string };

export const storage = {
  'storage.blocked': () => 'An older Rooftrace is open in another tab: close that tab first.',
  'storage.locked': ({ fileName }: FileName) =>
    `“${fileName}” is open in another tab: carry on there, or close that tab first.`,
  'storage.unsaved': ({ fileName }: FileName) =>
    `“${fileName}” has changes that could not be stored: save the project first.`,
  'storage.noSurvey': ({ fileName }: FileName) =>
    `“${fileName}” has no survey in this browser: open it first, with its project file.`,
  'storage.quotaExceeded': () => 'its storage is full',
  'storage.fileChanged': ({ fileName }: FileName) =>
    `Another program has changed “${fileName}”, so it was not overwritten. Open it to merge it, and then choose an autosave file again.`,
  'storage.fileFailed': ({ fileName, detail }: FileName & { detail: string }) =>
    `“${fileName}” could not be written: ${detail}`,
};
