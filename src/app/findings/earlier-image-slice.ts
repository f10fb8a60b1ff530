import type { Polygon } from '../../geometry/polygon.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import type { Imagery } from '../imagery/imagery.ts';
import { createSlice } from '../state/slice.ts';

interface EarlierImage {
  /** Georeferenced in the open image's CRS. */
  readonly image: ImageInfo;
  readonly imagery: Imagery;
  readonly covered: readonly Polygon[];
  close(): void;
}

interface EarlierImageState {
  readonly earlierImage?: EarlierImage;
  /** Position of the swipe, as a fraction of the map's width. */
  readonly swipe: number;
}

const [useEarlierImageSlice, setState] = createSlice<EarlierImageState>({ swipe: 0.5 }, { resetsWithWorkspace: true });

export { useEarlierImageSlice };

/** Closes the previous earlier image. */
export function setEarlierImage(earlierImage: EarlierImage | undefined): void {
  useEarlierImageSlice.getState().earlierImage?.close();
  setState({ earlierImage, swipe: 0.5 });
}

export const moveEarlierSwipe = (swipe: number) => setState({ swipe });
