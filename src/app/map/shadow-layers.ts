import type TileLayer from 'ol/layer/Tile.js';
import type { ShadowSettings } from '../shadows/settings.ts';
import { useShadowSlice } from '../shadows/shadow-slice.ts';
import { clipHorizontally } from './clip.ts';
import type { ImageSource } from './image-layer.ts';

type Layer = TileLayer<ImageSource>;

/** Applies the shadow settings to the lifted and mask layers. Returns the function that unsubscribes. */
export function syncShadowLayers(lifted: Layer, mask: Layer): () => void {
  const applySettings = ({ isOn, strength, showsMask, rule }: ShadowSettings) => {
    lifted.setVisible(isOn);
    // Strength is an alpha blend over the original, so changing it renders no tiles.
    lifted.setOpacity(strength);
    mask.setVisible(isOn && showsMask);
    for (const layer of [lifted, mask]) {
      layer.getSource()?.setRule(rule);
      layer.changed();
    }
  };
  for (const layer of [lifted, mask]) clipHorizontally(layer, () => [useShadowSlice.getState().swipe ?? 0, 1]);
  applySettings(useShadowSlice.getState());
  return useShadowSlice.watch((state) => state, applySettings);
}
