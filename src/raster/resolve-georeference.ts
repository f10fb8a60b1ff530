import {
  type Affine,
  composeAffines,
  createScaling,
  createTranslation,
  getAxisScales,
  type Position,
} from '../geo/affine.ts';
import { type Crs, getMetresPerUnit, LOCAL_GRID } from '../geo/crs.ts';
import { parseCrs } from '../geo/crs-text.ts';
import { createGeoreference, type Georeference } from '../geo/georeference.ts';
import { RooftraceError, wrapErrors } from '../i18n/error.ts';
import type { Size } from './rect.ts';

/** The georeference that an image's files declare. */
export interface DeclaredGeoreference {
  readonly pixelToCrs?: Affine;
  readonly crs?: Crs;
}

/** A georeference supplied by the user. `crs` overrides the file's; the other fields only fill in missing values. */
export interface GeoreferenceOverride {
  /** Metres on the ground. */
  readonly pixelSize?: number;
  /** An EPSG code, WKT or a PROJ string. */
  readonly crs?: string;
  /** The image's top left corner in the CRS. */
  readonly origin?: Position;
}

/** Returns undefined if the pixel size is unknown. */
export async function resolveGeoreference(
  image: Size & DeclaredGeoreference & { name: string },
  override: GeoreferenceOverride = {},
): Promise<Georeference | undefined> {
  const { name, pixelToCrs } = image;
  const { pixelSize, origin } = override;
  const overrideCrs = override.crs === undefined ? undefined : parseCrs(override.crs);
  const crs = overrideCrs ?? image.crs;
  const georeferenceTo = (transform: Affine, to: Crs) =>
    wrapErrors('image.outsideCrs', { fileName: name, crsName: to.name }, () =>
      createGeoreference(image, transform, to),
    );

  if (pixelToCrs && crs) return georeferenceTo(pixelToCrs, crs);
  if (pixelSize === undefined) return undefined;
  if (!pixelToCrs && crs && origin) {
    const unit = getMetresPerUnit(crs);
    if (!unit) throw new RooftraceError('image.projectedCrsRequired', { fileName: name, crsName: crs.name });
    return georeferenceTo([origin[0], pixelSize / unit, 0, origin[1], 0, -pixelSize / unit], crs);
  }
  if (overrideCrs) throw new RooftraceError('image.originRequired', { fileName: name, crsName: overrideCrs.name });

  const [x, y] = origin ?? [0, image.height * pixelSize];
  const local = pixelToCrs ?? [x, pixelSize, 0, y, 0, -pixelSize];
  const crsToGround = composeAffines(
    createTranslation(-local[0], -local[3]),
    createScaling(pixelSize / getAxisScales(local)[0]),
  );
  return { crs: LOCAL_GRID, pixelToCrs: local, crsToGround, centreLonLat: null };
}
