import { basename } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { ImportChoices } from '../operations/import/choices.ts';
import { collectRepeatedValues, createChoiceOption } from './options.ts';

/** How to read the vector files and tables of a command. */
export interface VectorFlags extends Pick<ImportChoices, 'axisOrder' | 'zonePrefix' | 'classField' | 'angleFormat'> {
  readonly vectorCrs?: string;
  readonly shift?: string;
  readonly layer?: readonly string[];
  /** Each is `NAME`, or `FILE=NAME` for one file. */
  readonly inputEncoding?: readonly string[];
  readonly inputClasses?: readonly string[];
  readonly pointColumns?: readonly string[];
}

/** The encoding that `--input-encoding` gives for the file at `path`, or else for any file. */
export function getInputEncoding({ inputEncoding = [] }: VectorFlags, path: string): string | undefined {
  const entries = inputEncoding.map((entry) => /^(?:(.*)=)?(.*)$/s.exec(entry) ?? []);
  const entry =
    entries.findLast(([, file]) => file && basename(file) === basename(path)) ?? entries.findLast(([, file]) => !file);
  return entry?.[2];
}

/** For a command's main file, where a plain `--input-encoding NAME` is meant for its table or reference and would garble it. */
export const omitDefaultEncoding = <Flags extends VectorFlags>(flags: Flags): Flags => ({
  ...flags,
  inputEncoding: flags.inputEncoding?.filter((entry) => entry.includes('=')),
});

const splitList = (text: string) => text.split(',').map((item) => item.trim());

function parseZonePrefix(text: string): VectorFlags['zonePrefix'] {
  if (text === 'remove') return text;
  if (/^[1-9]\d{0,2}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a zone number to add, or "remove".');
}

function parsePointColumns(text: string): string[] {
  const columns = splitList(text);
  if (columns.length === 2 || columns.length === 3) return columns;
  throw new InvalidArgumentError('It must name an easting and a northing column, optionally after a name column.');
}

/** The flags that choose what to read from a file. */
export const addLayerOptions = (command: Command) =>
  command
    .optionsGroup('For vector files:')
    .option(
      '--layer <name>',
      'the layer or KML folder to read; repeat it for several, or give * for all',
      collectRepeatedValues,
    )
    .option(
      '--input-encoding <[file=]name>',
      'of the text that is read, such as gbk; it overrides the file’s',
      collectRepeatedValues,
    )
    .option('--class-field <name>', 'the field that holds each polygon’s class')
    .option('--input-classes <a,b,…>', 'the classes to read', splitList);

export const addVectorInputOptions = (command: Command) =>
  addLayerOptions(command)
    .option('--vector-crs <crs>', 'the CRS of one that is read; it overrides the file’s')
    .addOption(createChoiceOption('--axis-order <order>', 'yx if northing or latitude comes first', ['xy', 'yx']))
    .option(
      '--zone-prefix <zone|remove>',
      'add a Gauss-Krüger zone number before eastings, or remove it',
      parseZonePrefix,
    )
    .option('--shift <dx,dy,dz[,rx,ry,rz,s]>', 'from an older datum, such as Xi’an 80, to WGS 84');

export const addPointTableOptions = (command: Command) =>
  command
    .optionsGroup('For a table of points:')
    .option('--point-columns <[name,]east,north>', 'headers, or column numbers from 1', parsePointColumns)
    .addOption(createChoiceOption('--angle-format <format>', 'packed is dd.mmss', ['decimal', 'packed']));
