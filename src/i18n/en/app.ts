export const app = {
  'app.surveyInUse': () => 'That survey is open in another tab.',
};
