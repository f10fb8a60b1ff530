import type { english } from '../en/index.ts';
import { app } from './app.ts';
import { checks } from './checks.ts';
import { cli } from './cli.ts';
import { common } from './common.ts';
import { datasets } from './datasets.ts';
import { deliverables } from './deliverables.ts';
import { detection } from './detection.ts';
import { findings } from './findings.ts';
import { formats } from './formats.ts';
import { geo } from './geo.ts';
import { importing } from './importing.ts';
import { learning } from './learning.ts';
import { merging } from './merging.ts';
import { network } from './network.ts';
import { outline } from './outline.ts';
import { platform } from './platform.ts';
import { quality } from './quality.ts';
import { raster } from './raster.ts';
import { sheets } from './sheets.ts';
import { storage } from './storage.ts';
import { survey } from './survey.ts';

export const chinese: typeof english = {
  ...app,
  ...checks,
  ...cli,
  ...common,
  ...datasets,
  ...deliverables,
  ...detection,
  ...findings,
  ...formats,
  ...geo,
  ...importing,
  ...learning,
  ...merging,
  ...network,
  ...outline,
  ...platform,
  ...quality,
  ...raster,
  ...sheets,
  ...storage,
  ...survey,
};
