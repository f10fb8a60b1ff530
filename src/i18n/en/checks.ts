import { formatNumber } from '../numbers.ts';

type Layer = { layer: 'buildings' | 'homesteads' };
type Subject = Layer & { number: string };
type Pair = { first: string; second: string; area: number };

const NOUNS = { buildings: 'Building', homesteads: 'Homestead' };
const formatSubject = ({ layer, number }: Subject) => `${NOUNS[layer]} ${number}`;
const formatArea = (area: number) => `${formatNumber(area, 2)} m²`;

export const checks = {
  'check.overlap': ({ layer, first, second, area }: Layer & Pair) =>
    `${NOUNS[layer]}s ${first} and ${second} overlap by ${formatArea(area)}.`,
  'check.gap': ({ first, second, area }: Pair) =>
    `Homesteads ${first} and ${second} have a gap of ${formatArea(area)} between them.`,
  'check.sliver': (subject: Subject) => `${formatSubject(subject)} is a sliver.`,
  'check.boundaryThroughRoof': ({ building, homestead, area }: { building: string; homestead: string; area: number }) =>
    `The boundary of homestead ${homestead} crosses building ${building}, leaving ${formatArea(area)} outside.`,
  'check.noHomestead': ({ number }: { number: string }) => `Building ${number} is in no homestead.`,
  'check.missingValue': (subject: Subject & { field: string }) =>
    `${formatSubject(subject)} is missing its ${subject.field}.`,
  'check.duplicateValue': ({ layer, numbers, field }: Layer & { numbers: readonly string[]; field: string }) =>
    `${NOUNS[layer]}s ${numbers.join(', ')} have a duplicate ${field}.`,
  'check.overPermit': (subject: Subject & { area: number; permittedArea: number }) =>
    `${formatSubject(subject)} has ${formatArea(subject.area)}, over its permitted ${formatArea(subject.permittedArea)}.`,
  'check.invalidPermit': (subject: Subject & { text: string }) =>
    `${formatSubject(subject)} has the permitted area “${subject.text}”, which is not a number of square metres.`,
  'check.conflict': (subject: Subject) => `${formatSubject(subject)} has an open merge conflict.`,
  'check.unchecked': (subject: Subject) => `${formatSubject(subject)} is an unchecked suggestion.`,
  'fix.trim': (subject: Subject) => `Trim ${formatSubject(subject).toLowerCase()}`,
  'fix.extend': (subject: Subject) => `Extend ${formatSubject(subject).toLowerCase()}`,
  'fix.delete': () => 'Delete the sliver',
  'fix.createHomestead': () => 'Create its homestead',
  'fix.accept': () => 'Accept the suggestion',
  'check.issueColumn': () => 'Issue',
  'check.waiverColumn': () => 'Waived because',
};
