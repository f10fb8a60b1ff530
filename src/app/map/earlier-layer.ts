import type BaseLayer from 'ol/layer/Base.js';
import type Layer from 'ol/layer/Layer.js';
import type OlMap from 'ol/Map.js';
import { useEarlierImageSlice } from '../findings/earlier-image-slice.ts';
import { clipHorizontally } from './clip.ts';
import { createImageLayer, createTileGrid, ImageSource } from './image-layer.ts';

/** Shows the earlier image left of its swipe, directly below `overlay`. Returns the functions that unsubscribe. */
export function syncEarlierImageLayer(map: OlMap, overlay: BaseLayer): (() => void)[] {
  let layer: Layer | undefined;
  const replaceLayer = () => {
    const { earlierImage } = useEarlierImageSlice.getState();
    if (layer) map.removeLayer(layer);
    if (!earlierImage) return;
    const { tileGrid } = createTileGrid(earlierImage.image);
    layer = createImageLayer(new ImageSource(earlierImage, map.getView().getProjection(), tileGrid, 'original'));
    clipHorizontally(layer, () => [0, useEarlierImageSlice.getState().swipe]);
    map.getLayers().insertAt(map.getLayers().getArray().indexOf(overlay), layer);
  };
  return [
    useEarlierImageSlice.watch((state) => state.earlierImage, replaceLayer),
    useEarlierImageSlice.watch(
      (state) => state.swipe,
      () => map.render(),
    ),
  ];
}
