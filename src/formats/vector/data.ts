import type { Crs } from '../../geo/crs.ts';
import type { Polygon } from '../../geometry/polygon.ts';
import type { Message } from '../../i18n/catalog.ts';
import type { Attributes, Feature } from '../../survey/shape.ts';

/** A null is an absent attribute. A `date` is text in the form YYYY-MM-DD, and an `integer` past 2^53 is its digits as text. */
export interface Column {
  readonly name: string;
  readonly type: 'text' | 'integer' | 'real' | 'date' | 'boolean';
}

export interface Layer {
  readonly name: string;
  /** One for each polygon. The parts of a multipart feature share a `group`. */
  readonly features: readonly Feature[];
  /** The declared order and types. Other columns follow, with the types of their values. */
  readonly columns?: readonly Column[];
}

export interface VectorData {
  readonly crs: Crs;
  /** The CRS that the file was in, before any reprojection to `crs`. */
  readonly originalCrs?: Crs;
  readonly layers: readonly Layer[];
  /** The ground that was surveyed, if the file records it. */
  readonly covered?: readonly Polygon[];
  /** The ground that the file marks as unlabelled. */
  readonly ignored?: readonly Polygon[];
}

/** A reader's result, before reprojection and validation. Each layer may have its own CRS. */
export interface RawLayer extends Layer, Pick<VectorData, 'covered' | 'ignored'> {
  /** `pixels` are those of the file's image. `assumed` is the format's default of longitude and latitude. */
  readonly crs: Crs | 'pixels' | 'assumed' | 'unknown';
  /** With `pixels`, the size of the labelled image. */
  readonly size?: readonly [width: number, height: number];
  /** With `pixels`, whether they are those of the image after its Exif orientation has been applied. */
  readonly followsExif?: boolean;
  /** The reader's guess of the classes that are buildings, where the format also labels other objects. */
  readonly buildingClasses?: readonly string[];
  /** The number of features without a polygon. */
  readonly skipped: number;
  readonly warnings?: readonly Message[];
}

export type SourceValue = Attributes[string] | bigint | null;

/** One feature as a reader decodes it. */
export interface SourceRecord {
  readonly polygons: readonly Polygon[];
  readonly attributes: Readonly<Record<string, SourceValue>>;
}

/** One feature with all its parts. */
export interface FeatureRecord {
  readonly polygons: readonly Polygon[];
  readonly attributes: Attributes;
}

export interface OutputLayer {
  readonly name: string;
  readonly columns: readonly Column[];
  readonly records: readonly FeatureRecord[];
}

export interface OutputData {
  readonly crs: Crs;
  readonly layers: readonly OutputLayer[];
}

/** One file of an export. Its name is the output's stem followed by `suffix`. */
export interface OutputFile {
  readonly suffix: string;
  readonly content: Blob;
}

export interface WriteOptions {
  /** The encoding of a Shapefile's table. */
  readonly encoding?: 'utf-8' | 'gbk';
  readonly onWarning?: (warning: Message) => void;
}

/** Writes every value exactly, or throws an error that names the field. */
export type Writer = (data: OutputData, options: WriteOptions) => Promise<OutputFile[]>;
