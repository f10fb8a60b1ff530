import { Notification } from '@mantine/core';
import { Info, TriangleAlert } from 'lucide-react';
import { useEffect } from 'react';
import { t } from '../language/translate.ts';
import { dismissNotice, useNoticeSlice } from './notice-slice.ts';

const INFO_MILLISECONDS = 8000;

/** An error stays until it is dismissed. */
export function Notice() {
  const { notice } = useNoticeSlice();
  useEffect(() => {
    if (notice?.kind !== 'info') return undefined;
    const timer = setTimeout(dismissNotice, INFO_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [notice]);

  if (!notice) return null;
  const isError = notice.kind === 'error';
  return (
    <Notification
      className="notice"
      role={isError ? 'alert' : 'status'}
      color={isError ? 'red' : 'blue'}
      icon={isError ? <TriangleAlert size={16} /> : <Info size={16} />}
      withBorder
      onClose={dismissNotice}
      closeButtonProps={{ 'aria-label': t`Dismiss` }}
    >
      {notice.text}
    </Notification>
  );
}
