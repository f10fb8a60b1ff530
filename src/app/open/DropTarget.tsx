import { useWindowEvent } from '@mantine/hooks';
import { useState } from 'react';
import { t } from '../language/translate.ts';
import { readDropSelection } from './file-selection.ts';
import { openSelection } from './open-selection.ts';

const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');

/** Makes the whole window a drop target for files. */
export function DropTarget() {
  const [isOver, setOver] = useState(false);
  useWindowEvent('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setOver(true);
  });
  useWindowEvent('dragleave', (event) => {
    if (!event.relatedTarget) setOver(false);
  });
  useWindowEvent('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setOver(false);
    if (event.dataTransfer) void openSelection(readDropSelection(event.dataTransfer));
  });
  return isOver && <div className="drop-target">{t`Drop to open`}</div>;
}
