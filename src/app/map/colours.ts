/** Rare on roofs, and distinguishable from each other and from the class colours with colour vision deficiency. */
export const COLOURS = {
  suggested: '#ffd43b',
  accepted: '#22e0f0',
  homestead: '#ff922b',
  reference: '#b197fc',
  reviewed: '#40c057',
  ignored: '#868e96',
  point: '#ff4fd8',
  alarm: '#ff6b6b',
  selected: '#ffffff',
  proposal: '#8cff5a',
  handle: '#1864ab',
  otherValue: '#e9d8c4',
  noValue: '#adb5bd',
};

export const FIELD_VALUE_COLOURS = ['#22e0f0', '#ffd43b', '#f783ff', '#69db7c', '#748ffc', '#ffa94d', '#c0eb75'];
