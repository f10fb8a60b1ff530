import { createSlice } from '../state/slice.ts';

const [useDetectionSlice, setState] = createSlice({ isDetecting: false });

export { useDetectionSlice };

export const setDetecting = (isDetecting: boolean) => setState({ isDetecting });
