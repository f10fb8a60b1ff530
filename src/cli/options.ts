import { InvalidArgumentError, Option } from 'commander';

export const createChoiceOption = (flags: string, description: string, choices: readonly string[]) =>
  new Option(flags, description).choices(choices);

/** Parses a number from `minimum` to `maximum` that is a multiple of `step`, if that is given. */
export function createNumberParser(minimum: number, maximum: number, step?: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (value >= minimum && value <= maximum && (!step || value % step === 0)) return value;
    const kind = step === undefined ? 'a number' : step === 1 ? 'an integer' : `a multiple of ${step}`;
    throw new InvalidArgumentError(`It must be ${kind} from ${minimum} to ${maximum}.`);
  };
}

export const collectRepeatedValues = (text: string, previousValues: readonly string[] = []) => [
  ...previousValues,
  text,
];

export function parseCoordinates(text: string): [x: number, y: number] {
  const [x, y, ...rest] = text.split(',').map((token) => (token.trim() === '' ? NaN : Number(token)));
  if (Number.isFinite(x + y) && rest.length === 0) return [x, y];
  throw new InvalidArgumentError('It must be an easting and a northing, such as 491200,3152400.');
}
