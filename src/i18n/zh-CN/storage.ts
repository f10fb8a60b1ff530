import type { storage as english } from '../en/storage.ts';

export const storage: typeof english = {
  'storage.blocked': () => '另一个标签页中打开着旧版 Rooftrace，请先关闭该标签页。',
  'storage.locked': ({ fileName }) => `“${fileName}”已在另一个标签页中打开：请在那里继续，或先关闭该标签页。`,
  'storage.unsaved': ({ fileName }) => `“${fileName}”有未能保存的修改：请先保存项目。`,
  'storage.noSurvey': ({ fileName }) => `此浏览器中没有“${fileName}”的成果：请先连同其项目文件打开它。`,
  'storage.quotaExceeded': () => '存储空间已满',
  'storage.fileChanged': ({ fileName }) =>
    `“${fileName}”已被其他程序修改，因此未被覆盖。请打开并合并该文件，然后重新选择自动保存文件。`,
  'storage.fileFailed': ({ fileName, detail }) => `无法写入“${fileName}”：${detail}`,
};
