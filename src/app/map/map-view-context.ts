import { createContext, use } from 'react';
import type { MapView } from './map-view.ts';

export const MapViewContext = createContext<MapView | undefined>(undefined);

export function useMapView(): MapView {
  const mapView = use(MapViewContext);
  if (!mapView) throw new Error('useMapView was called outside a MapViewContext provider.');
  return mapView;
}
