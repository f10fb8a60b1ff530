import type { Format } from '../format.ts';

export const MODEL: Format = {
  name: 'Model',
  kind: 'model',
  extensions: ['.safetensors', '.onnx'],
  listSidecars: (fileName) => [`${fileName}.data`, `${fileName}_data`],
};
