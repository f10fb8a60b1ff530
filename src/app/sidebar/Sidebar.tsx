import { Tutorial } from '../tutorial/Tutorial.tsx';
import './sidebar.css';
import { Layers, MousePointer2 } from 'lucide-react';
import { useEffect } from 'react';
import { TileBar } from '../dataset/TileBar.tsx';
import { useSelectionSlice } from '../edit/selection.ts';
import { Inspector } from '../inspector/Inspector.tsx';
import { t } from '../language/translate.ts';
import { LayerList } from '../layers/LayerList.tsx';
import { ConflictBar } from '../merge/ConflictBar.tsx';
import { ReviewBar } from '../review/ReviewBar.tsx';
import { showSidebarTab, useSidebarSlice } from './sidebar-slice.ts';

const TABS = [
  { id: 'selection', label: t`Selection`, Icon: MousePointer2 },
  { id: 'layers', label: t`Layers`, Icon: Layers },
] as const;

/** The panel docked beside the map. It follows the selection, and shows the layers while there is none. */
export function Sidebar() {
  const { tab } = useSidebarSlice();
  useEffect(
    () =>
      useSelectionSlice.watch(
        (state) => state.selectedIds,
        (selectedIds) => showSidebarTab(selectedIds.size > 0 ? 'selection' : 'layers'),
      ),
    [],
  );
  return (
    <div className="sidebar">
      <Tutorial />
      <TileBar />
      <ConflictBar />
      <ReviewBar />
      <div className="sidebar-tabs">
        {TABS.map(({ id, label, Icon }) => (
          <button key={id} type="button" aria-pressed={id === tab} onClick={() => showSidebarTab(id)}>
            <Icon size={15} /> {label}
          </button>
        ))}
      </div>
      <div className="sidebar-content">{tab === 'selection' ? <Inspector /> : <LayerList />}</div>
    </div>
  );
}
