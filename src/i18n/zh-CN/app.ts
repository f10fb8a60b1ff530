import type { app as english } from '../en/app.ts';

export const app: typeof english = {
  'app.surveyInUse': () => '该调查已在另一个标签页中打开。',
};
