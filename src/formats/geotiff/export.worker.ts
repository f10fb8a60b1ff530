import { exposeWorkerApi } from '#platform/workers';
import type { Progress } from '../../platform/job.ts';
import { openOrthophoto } from '../../raster/orthophoto.ts';
import { streamToBlob } from '../stream-to-blob.ts';
import { exportLiftedImage, type LiftedExport, type Product } from './export.ts';

const api = {
  async exportTiff(setup: LiftedExport, product: Product, onProgress: (progress: Progress) => void): Promise<Blob> {
    const image = await openOrthophoto(setup.ref);
    const [body, [header]] = await streamToBlob(async (stream) => {
      const writer = stream.getWriter();
      const headers = await exportLiftedImage(
        image,
        { ...setup, getLifting: async () => setup.lifting },
        [{ product, append: (bytes) => writer.write(bytes) }],
        {
          onProgress,
        },
      );
      await writer.close();
      return headers;
    });
    return new Blob([header, body.slice(header.length)], { type: 'image/tiff' });
  },
};

export type GeoTiffWorker = typeof api;

exposeWorkerApi(api);
