import { UnstyledButton } from '@mantine/core';
import { Check, Pencil, TriangleAlert } from 'lucide-react';
import { memo, useEffect, useRef, useState } from 'react';
import { VOID } from '../../formats/voc/palette.ts';
import { createLifoQueue } from '../imagery/lifo-queue.ts';
import { t } from '../language/translate.ts';
import { COLOURS } from '../map/colours.ts';
import { formatError } from '../notices/notify.ts';
import { type DatasetSession, useDatasetSlice } from './dataset-slice.ts';
import { ERROR_KIND_LABELS } from './error-labels.ts';
import { openTile } from './open-tile.ts';

/** The newest request runs first, so the cards in view come before those that were scrolled past. */
const enqueueThumbnail = createLifoQueue(4);

export const TileCard = memo(function TileCard({ session, id }: { session: DatasetSession; id: string }) {
  const isCurrent = useDatasetSlice(({ tileId }) => tileId === id);
  const { isChecked, correction } = useDatasetSlice(({ records }) => records.get(id)) ?? {};
  const kind = useDatasetSlice(({ tileErrors }) => tileErrors.get(id)?.errors[0]?.kind);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [errorText, setErrorText] = useState<string>();
  useEffect(() => {
    let isMounted = true;
    const colours = Object.assign(['', ...session.surveyClasses.map(({ colour }) => colour)], {
      [VOID]: COLOURS.ignored,
    });
    enqueueThumbnail(async () => {
      if (!isMounted) return;
      const bitmap = await session.worker.call((api) => api.drawThumbnail(id, colours, correction));
      if (!isMounted || !canvas.current) return bitmap.close();
      Object.assign(canvas.current, { width: bitmap.width, height: bitmap.height });
      canvas.current.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
      canvas.current.setAttribute('data-drawn', '');
    }).catch((error) => setErrorText(formatError(error)));
    return () => {
      isMounted = false;
    };
  }, [session, id, correction]);
  return (
    <UnstyledButton className="tile-card" aria-current={isCurrent} title={errorText ?? id} onClick={() => openTile(id)}>
      <canvas ref={canvas} />
      <span className="tile-name">{id}</span>
      {kind && <span className="tile-error">{ERROR_KIND_LABELS[kind]}</span>}
      <span className="tile-marks">
        {errorText && <TriangleAlert size={18} role="img" aria-label={errorText} />}
        {correction && <Pencil size={18} role="img" aria-label={t`Edited`} />}
        {isChecked && <Check size={18} role="img" aria-label={t`Checked`} className="tile-checked" />}
      </span>
    </UnstyledButton>
  );
});
