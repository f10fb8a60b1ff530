import { type Command, Option } from 'commander';
import { MASK_EXTENSION } from '../../formats/registry.ts';
import type { Crs } from '../../geo/crs.ts';
import { createTransformer } from '../../geo/transformer.ts';
import { mapPoints, type Polygon } from '../../geometry/polygon.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { compareBuildings } from '../../operations/compare.ts';
import { listFeatures, readSource } from '../../operations/source.ts';
import { computeCoverage } from '../../raster/coverage.ts';
import { getFootprint } from '../../raster/image-info.ts';
import { openOrthophoto } from '../../raster/orthophoto.ts';
import { DEFAULT_TOLERANCE_METRES } from '../../survey/findings/tolerance.ts';
import { VECTOR_HELP } from '../common-options.ts';
import { resolveImageRef } from '../image.ts';
import { addVectorOutputOptions } from '../option-groups.ts';
import { createNumberParser } from '../options.ts';
import { loadSource } from '../source.ts';
import { writeStderr, writeStdout } from '../terminal.ts';
import { loadVector, parseShiftFlag } from '../vector.ts';
import { omitDefaultEncoding } from '../vector-options.ts';
import { type OutputFlags, prepareVectorOutput } from '../vector-output.ts';

interface CompareFlags extends OutputFlags {
  readonly parcels?: string;
  readonly earlier?: string;
  readonly tolerance: number;
  readonly idField?: string;
  readonly permitField?: string;
  readonly covered?: string;
  readonly coveredEarlier?: string;
}

export function defineCommand(command: Command): void {
  command
    .argument('<vector>', VECTOR_HELP)
    .requiredOption('-o, --output <file>', 'a vector file or a table')
    .addOption(new Option('--parcels <vector>', 'parcels or permits').conflicts('earlier'))
    .option('--earlier <vector>', 'an earlier survey')
    .option(
      '--tolerance <metres>',
      'a narrower strip does not count',
      createNumberParser(0, 20),
      DEFAULT_TOLERANCE_METRES,
    )
    .option('--id-field <name>', 'the parcels’ identifier')
    .option('--permit-field <name>', 'the parcels’ permitted area in m²')
    .option('--covered <tif|vector>', 'the ground that this survey covers')
    .option('--covered-earlier <tif|vector>', 'the ground that the earlier one covers')
    .action(runCompare);
  addVectorOutputOptions(command);
}

async function runCompare(path: string, flags: CompareFlags): Promise<void> {
  const referencePath = flags.parcels ?? flags.earlier;
  if (referencePath === undefined) throw new RooftraceError('compare.referenceMissing');
  const kind = flags.parcels ? 'parcels' : 'earlier';
  const inputs = [path, referencePath, flags.covered, flags.coveredEarlier];
  const write = await prepareVectorOutput(
    flags,
    inputs,
    undefined,
    kind === 'parcels' ? ['findings', 'parcels'] : ['changes'],
  );
  // The flags that override a file's coordinates or encoding apply to the reference.
  const { shift: shiftText, layer, inputEncoding } = omitDefaultEncoding(flags);
  const source = await loadSource(path, { shift: shiftText, layer, inputEncoding }, undefined, 'buildings');
  const data = readSource(source);
  // An empty file has no CRS of its own.
  const reference = await loadVector(referencePath, flags, {
    role: kind === 'parcels' ? 'reference' : 'buildings',
    crs: listFeatures(data).length > 0 ? data.crs : undefined,
  });
  const { crs } = reference;
  const { findings, layers, idField, permitField, shift } = await compareBuildings({
    source: { ...data, crs },
    kind,
    reference: {
      name: referencePath,
      features: reference.features,
      covered: (await loadCoverage(flags.coveredEarlier, crs, flags)) ?? reference.covered,
    },
    tolerance: flags.tolerance,
    idField: flags.idField,
    permitField: flags.permitField,
    covered: await loadCoverage(flags.covered, crs, flags),
    imageCoverage: 'image' in source ? [[getFootprint(source.image)]] : undefined,
  });
  if (idField) writeStderr(`Parcels are named by “${idField}”.`);
  else if (kind === 'parcels') writeStderr('Parcels are numbered in file order: name their field with --id-field.');
  if (permitField) writeStderr(`Permitted areas are from “${permitField}”.`);
  else if (kind === 'parcels') writeStderr('Areas are not checked: name the field with --permit-field.');
  if (shift) writeStderr(`The two surveys are ${shift.toFixed(2)} m apart, which was compensated.`);
  writeStdout(`Wrote ${findings.length} suspected cases to ${await write({ crs, layers })}`);
}

/** An orthophoto's valid pixels, or a vector file's polygons. */
async function loadCoverage(path: string | undefined, crs: Crs, flags: CompareFlags): Promise<Polygon[] | undefined> {
  if (path === undefined) return undefined;
  if (!MASK_EXTENSION.test(path))
    return (
      await loadVector(
        path,
        { shift: flags.shift, layer: flags.layer, inputEncoding: omitDefaultEncoding(flags).inputEncoding },
        { crs, role: 'workArea' },
      )
    ).features.map(({ polygon }) => polygon);
  const image = await openOrthophoto(await resolveImageRef(path));
  const [x, , , y] = image.placement.pixelToCrs;
  const transform = createTransformer(image.placement.crs, crs, [x, y], parseShiftFlag(flags));
  return (await computeCoverage(image)).map((polygon) => mapPoints(polygon, transform));
}
