import { formatEnglishCount } from '../numbers.ts';

type Name = { name: string };

export const merging = {
  'merge.outputExtension': ({ path }: { path: string }) => `--output “${path}” must have the extension .rooftrace.`,
  'merge.otherImage': ({ fileName, imageName }: { fileName: string; imageName: string }) =>
    `“${fileName}” was made on a different image, “${imageName}”, so its reviewed ground was left out.`,
  'merge.differs.class': ({ name }: Name) => `The files changed the class “${name}” differently. One version was kept.`,
  'merge.differs.field': ({ name }: Name) =>
    `The files changed the definition of the field “${name}” differently. One version was kept, with all values.`,
  'merge.differs.setting': ({ name }: Name) => `The files have different values for the setting ${name}. One was kept.`,
  'merge.flag.attributes': () => 'An earlier merge found different details for this shape. Check them, then accept it.',
  'merge.flag.class': ({ name }: Name) =>
    `An earlier merge found the class “${name}” for this shape in the other file.`,
  'merge.flag.deleted': () => 'An earlier merge found this shape deleted in one of the files. Accept or delete it.',
  'merge.flag.overlap': () => 'An earlier merge left this shape overlapping another. Accept the right one.',
  'merge.openConflicts': ({ count }: { count: number }) =>
    `Open merge conflicts: ${formatEnglishCount(count, 'shape')}. Only one side of each is counted and exported until it is settled in the app.`,
};
