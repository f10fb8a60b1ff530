import { getTrustedLabels, type TrustedLabels } from '../formats/dataset/trusted-labels.ts';
import { hasExtension, PROJECT_EXTENSION } from '../formats/registry.ts';
import { createMessage } from '../i18n/catalog.ts';
import { RooftraceError } from '../i18n/error.ts';
import type { Orthophoto } from '../raster/orthophoto.ts';
import { type Feature, isBuilding } from '../survey/shape.ts';
import { Survey } from '../survey/survey.ts';
import { loadProjectSource } from './source.ts';
import { writeWarnings } from './terminal.ts';
import { loadArea, loadVector, type VectorFlags } from './vector.ts';

export interface LabelFlags extends VectorFlags {
  readonly trustAll?: boolean;
}

/**
 * Labels are complete in `areaPath`, or else on a project's reviewed ground or a vector file's whole image. Unchecked
 * suggestions are void unless `trustAll` is set.
 */
export async function loadTrustedLabels(
  path: string,
  areaPath: string | undefined,
  image: Orthophoto,
  flags: LabelFlags,
): Promise<TrustedLabels> {
  const loadLabels = hasExtension(path, PROJECT_EXTENSION) ? loadProjectLabels : loadVectorLabels;
  const { labels, suggestionCount } = await loadLabels(path, image, flags);
  if (suggestionCount > 0 && !flags.trustAll) {
    const parameters = { path, count: suggestionCount };
    if (!labels.features.some(isBuilding)) throw new RooftraceError('labels.onlySuggestions', parameters);
    writeWarnings([createMessage('labels.suggestionsVoid', parameters)]);
  }
  if (areaPath !== undefined) return { ...labels, trusted: await loadArea(areaPath, image, flags) };
  if (labels.trusted?.length === 0)
    throw new RooftraceError('labels.noReviewedGround', { path, imageName: image.name });
  return labels;
}

async function loadProjectLabels(path: string, image: Orthophoto, flags: LabelFlags) {
  const { content } = await loadProjectSource(path, flags, image);
  const survey = new Survey(image.placement.crsToGround, content);
  return {
    labels: getTrustedLabels(survey, Boolean(flags.trustAll)),
    suggestionCount: survey.listShown('buildings').filter(({ status }) => status === 'suggested').length,
  };
}

/** Some programs write column names in upper case. */
const getStatus = ({ attributes }: Feature) => String(attributes.status ?? attributes.STATUS).toLowerCase();

async function loadVectorLabels(path: string, image: Orthophoto, flags: LabelFlags) {
  const { features, ignored = [] } = await loadVector(path, flags, { image, role: 'buildings' });
  const suggestions = new Set(flags.trustAll ? [] : features.filter((feature) => getStatus(feature) === 'suggested'));
  const suggestedRoofs = [...suggestions].filter(isBuilding).map(({ polygon }) => polygon);
  const labels: TrustedLabels = {
    features: features.filter((feature) => !suggestions.has(feature) && getStatus(feature) !== 'rejected'),
    unknown: [...ignored, ...suggestedRoofs],
  };
  return { labels, suggestionCount: suggestedRoofs.length };
}
