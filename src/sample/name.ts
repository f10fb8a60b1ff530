export const SAMPLE_NAME = 'synthetic-village.tif';
