import './details.css';
import type { ReactNode } from 'react';
import type { Shape } from '../../survey/shape.ts';
import { t } from '../language/translate.ts';
import { useMapView } from '../map/map-view-context.ts';
import { SidebarSection } from '../sidebar/SidebarSection.tsx';
import { createSlice } from '../state/slice.ts';
import { useSurvey } from '../state/use-survey.ts';
import { FloorsEditor } from './FloorsEditor.tsx';
import { WallsEditor } from './WallsEditor.tsx';

/** Inputs for what is measured on site: wall lengths, eave widths and floor areas. */
export function SurveyMeasurements({ shape }: { shape: Shape }) {
  const { workspace } = useMapView();
  // Walls also depend on neighbours and on the default eave width.
  useSurvey(({ editCount }) => editCount);
  const isBuilding = shape.layer === 'buildings';
  return (
    <SidebarSection key={shape.id}>
      <CollapsibleSection id="walls" title={isBuilding ? t`Walls and eaves` : t`Side lengths`}>
        <WallsEditor workspace={workspace} shape={shape} />
      </CollapsibleSection>
      {isBuilding && (
        <CollapsibleSection id="floors" title={t`Floor area by storey`}>
          <FloorsEditor workspace={workspace} building={shape} />
        </CollapsibleSection>
      )}
    </SidebarSection>
  );
}

const [useOpenSections, setOpenSections] = createSlice({ walls: false, floors: false }, { preferenceName: 'details' });

/** Stays open from one shape to the next. */
function CollapsibleSection({ id, title, children }: { id: 'walls' | 'floors'; title: string; children: ReactNode }) {
  const isOpen = useOpenSections((state) => state[id]);
  return (
    <details
      className="details-section"
      open={isOpen}
      onToggle={({ currentTarget }) => setOpenSections({ [id]: currentTarget.open })}
    >
      <summary>{title}</summary>
      {isOpen && children}
    </details>
  );
}
