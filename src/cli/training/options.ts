import { type Command, Option } from 'commander';
import { AUGMENTATIONS, CONTRASTS, LOSSES, RECIPES, type Recipe, SCHEDULES } from '../../learning/recipes.ts';
import {
  ATTENTION_NAMES,
  ATTENTION_POSITIONS,
  DECODER_NAMES,
  ENCODER_NAMES,
  NETWORKS,
  type NetworkName,
} from '../../network/architecture.ts';
import { createTrustAllOption } from '../common-options.ts';
import { createChoiceOption, createNumberParser } from '../options.ts';
import type { TrainingDevice } from './backend.ts';
import type { DataFlags } from './datasets.ts';
import { listDataInputs } from './sources.ts';

export interface TrainingFlags extends Partial<Recipe>, DataFlags {
  readonly teacher?: string;
  readonly pretrained?: string;
  readonly device: TrainingDevice;
  readonly recipe: keyof typeof RECIPES;
  readonly network?: NetworkName;
}

export const createTrainingDeviceOption = () =>
  createChoiceOption('--device <name>', 'where to train', ['auto', 'gpu', 'native', 'wasm']).default('auto');

export const addTrainingOptions = (command: Command) =>
  command
    .option('--val <data...>', 'data to score the model on and to fit its threshold')
    .option('--unlabelled <images...>', 'orthophotos, or directories of images named like village-20cm')
    .option('--teacher <name|path>', 'a model whose soft labels of --unlabelled are trained on too')
    .option('--pretrained <source>', 'starting weights: a Hugging Face name, a file, a directory or "none"')
    .addOption(
      createChoiceOption('--shadows <mode>', 'lift the shadows of scenes in every crop, or in a fifth', [
        'on',
        'mixed',
        'off',
      ]),
    )
    .option(
      '--label-share <fraction>',
      'use only this fraction of the labels, and the rest as unlabelled',
      createNumberParser(0.01, 1),
    )
    .addOption(createTrustAllOption())
    .addOption(createTrainingDeviceOption())
    .addOption(
      createChoiceOption('--recipe <name>', 'gives every setting below its default', Object.keys(RECIPES)).default(
        'fast',
      ),
    )
    .optionsGroup('The network:')
    .addOption(createChoiceOption('--network <name>', 'sets the next five', Object.keys(NETWORKS)))
    .addOption(createChoiceOption('--encoder <name>', 'the pretrained part', ENCODER_NAMES))
    .addOption(createChoiceOption('--attention <name>', 'the attention module', ATTENTION_NAMES))
    .addOption(createChoiceOption('--attention-at <position>', 'where it goes', ATTENTION_POSITIONS))
    .addOption(createChoiceOption('--decoder <name>', 'the pyramid', DECODER_NAMES))
    .option('--width <channels>', 'the decoder’s width', createNumberParser(8, 1024, 8))
    .addOption(new Option('--classes <names...>', 'the kinds of building to tell apart; the first is any other'))
    .option('--metres-per-pixel <m>', 'the ground resolution to train at', createNumberParser(0.01, 10))
    .optionsGroup('Learning:')
    .option('--steps <n>', 'optimiser steps', createNumberParser(1, 1e7, 1))
    .option('--batch <n>', 'crops in a step', createNumberParser(1, 256, 1))
    .option('--crop <pixels>', 'the side of a crop', createNumberParser(32, 1024, 32))
    .option('--rate <r>', 'the peak learning rate', createNumberParser(1e-7, 1))
    .option('--encoder-rate <fraction>', 'the encoder’s fraction of that rate', createNumberParser(0, 1))
    .addOption(createChoiceOption('--schedule <name>', 'how the rate decays', SCHEDULES))
    .addOption(createChoiceOption('--loss <name>', 'the segmentation loss', LOSSES))
    .addOption(
      createChoiceOption(
        '--augmentation <name>',
        'a paper’s, or both with shadows, haze, borders, blur and colour',
        AUGMENTATIONS,
      ),
    )
    .addOption(createChoiceOption('--contrast <kind>', 'contrastive learning', CONTRASTS))
    .option('--freeze <stages>', 'how many of the encoder’s stages are frozen', createNumberParser(0, 4, 1))
    .option('--reuse <n>', 'with all four frozen, how often a crop’s features are used', createNumberParser(1, 100))
    .option('--report-every <steps>', 'how often to validate and save a checkpoint', createNumberParser(1, 1e7, 1))
    .option('--patience <n>', 'stop after this many validations without gain', createNumberParser(0, 1e6, 1))
    .option('--seed <n>', 'makes a run repeatable', createNumberParser(0, 1e6, 1));

/** The files that the flags of `train` name, besides its DATA arguments. */
export async function listTrainingInputs({
  val = [],
  unlabelled = [],
  pretrained,
  teacher,
}: TrainingFlags): Promise<string[]> {
  return [
    ...(await listDataInputs(val)),
    ...unlabelled,
    ...[pretrained, teacher].filter((input) => input !== undefined),
  ];
}
