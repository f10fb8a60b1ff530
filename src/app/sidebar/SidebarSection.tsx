import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';

export function SidebarSection({ title, children }: { title?: string; children: ReactNode }) {
  return (
    <Stack className="sidebar-section" gap={6}>
      {title && <h3>{title}</h3>}
      {children}
    </Stack>
  );
}
