import type { Command } from 'commander';
import { PIXEL_SIZE_LIMITS } from '../raster/pixel-size.ts';
import { createLanguageOption } from './common-options.ts';
import { createChoiceOption, createNumberParser, parseCoordinates } from './options.ts';
import { addVectorInputOptions } from './vector-options.ts';

/** Flags that several commands share. */
type OptionGroup = (command: Command) => Command;

export const addGeoreferenceOptions: OptionGroup = (command) =>
  command
    .optionsGroup('For an image without nodata:')
    .option('--keep-border', 'read a white or black border as ground')
    .optionsGroup('For an image without a georeference:')
    .option('--pixel-size <metres>', 'the size of a pixel on the ground', createNumberParser(...PIXEL_SIZE_LIMITS))
    .option('--crs <crs>', 'an EPSG code, WKT or a PROJ string; it overrides the file’s')
    .option('--origin <x,y>', 'the top left corner in that CRS', parseCoordinates);

export const addVectorOutputOptions: OptionGroup = (command) =>
  addVectorInputOptions(command)
    .option('--to-crs <crs>', 'the CRS to write in')
    .addOption(createChoiceOption('--encoding <name>', 'of an output Shapefile', ['utf-8', 'gbk']))
    .addOption(createLanguageOption());

export const addDetectionOptions: OptionGroup = (command) =>
  command
    .optionsGroup('Speed:')
    .addOption(
      createChoiceOption('--device <device>', 'auto uses a GPU that passes a self-check', ['auto', 'cpu']).default(
        'auto',
      ),
    )
    .option('--no-scout', 'run "accurate" on every tile, even where "fast" sees no sign of a roof');

export const addReportOptions: OptionGroup = (command) =>
  addVectorInputOptions(
    command
      .option('--title <text>', 'the village’s name; by default, the input’s name')
      .option('--to-crs <crs>', 'the grid of printed coordinates')
      .addOption(createLanguageOption()),
  );

export const addExternalModelOptions: OptionGroup = (command) =>
  command
    .optionsGroup('For an external model, where its metadata lacks the value:')
    .option('--model-resolution <metres>', 'the pixel size that it was trained at', createNumberParser(0.01, 10))
    .option('--normalise <how>', 'its input: imagenet, 0-1, 0-255, -1-1, or three means and three deviations')
    .addOption(
      createChoiceOption('--model-output <kind>', 'by default, what a trial run shows', ['logits', 'probabilities']),
    )
    .option('--model-classes <a,b,…>', 'a name for each of its classes, with - for those that are not buildings')
    .option('--threshold <p>', 'a pixel is roof above this probability, in any model', createNumberParser(0.01, 0.99));
