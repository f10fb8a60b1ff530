import { Paper } from '@mantine/core';
import { useEffect, useState } from 'react';
import { useCommandKeys } from './commands/use-command-keys.ts';
import { FastModelOffer } from './detect/FastModelOffer.tsx';
import { NextStep } from './detect/NextStep.tsx';
import { DialogHost } from './dialogs/DialogHost.tsx';
import { EDITOR_DIALOGS } from './dialogs/editor-dialogs.ts';
import { ToolOverlay } from './edit/ToolOverlay.tsx';
import { ToolRail } from './edit/ToolRail.tsx';
import { useToolSlice } from './edit/tool-slice.ts';
import { Header } from './header/Header.tsx';
import { JobList } from './jobs/JobList.tsx';
import { LearningCard } from './learn/LearningCard.tsx';
import { ContextMenu } from './map/ContextMenu.tsx';
import { MapButtons } from './map/MapButtons.tsx';
import { createMapView, type MapView } from './map/map-view.ts';
import { MapViewContext } from './map/map-view-context.ts';
import { Swipes } from './map/Swipe.tsx';
import { StorageBanner } from './project/StorageBanner.tsx';
import { StatusBar } from './StatusBar.tsx';
import { ShadowSwitch } from './shadows/ShadowSwitch.tsx';
import { Sidebar } from './sidebar/Sidebar.tsx';
import { SurveyContext } from './state/use-survey.ts';
import { TablePanel } from './table/TablePanel.tsx';
import { useSurveyOverviews } from './use-survey-overviews.ts';
import type { Workspace } from './workspace/workspace.ts';

export function Editor({ workspace }: { workspace: Workspace }) {
  const [container, setContainer] = useState<HTMLElement | null>(null);
  const [mapView, setMapView] = useState<MapView>();
  const toolId = useToolSlice((state) => state.toolId);
  useEffect(() => {
    if (!container) return undefined;
    const createdView = createMapView(container, workspace);
    setMapView(createdView);
    return createdView.dispose;
  }, [container, workspace]);

  return (
    <SurveyContext value={workspace.survey}>
      <MapViewContext value={mapView}>
        <div className="editor">
          {mapView && <Header mapView={mapView} />}
          <StorageBanner workspace={workspace} />
          <main className="stage" data-tool={toolId}>
            <div ref={setContainer} className="map" data-testid="map" />
            {mapView && <MapOverlays mapView={mapView} />}
          </main>
          {mapView && (
            <>
              <Sidebar />
              <TablePanel mapView={mapView} />
              <StatusBar mapView={mapView} />
              <DialogHost dialogs={EDITOR_DIALOGS} sharedProps={{ workspace, mapView }} />
            </>
          )}
        </div>
      </MapViewContext>
    </SurveyContext>
  );
}

function MapOverlays({ mapView }: { mapView: MapView }) {
  useCommandKeys(mapView);
  useSurveyOverviews(mapView.workspace);
  return (
    <>
      <ToolOverlay mapView={mapView} />
      <Swipes />
      <ToolRail />
      <div className="floating top-right map-status">
        <Paper px="sm" py={4} pr={4} shadow="md">
          <ShadowSwitch imagery={mapView.workspace.imagery} />
        </Paper>
        <NextStep />
        <FastModelOffer mapView={mapView} />
        <JobList />
      </div>
      <LearningCard mapView={mapView} />
      <ContextMenu mapView={mapView} />
      <MapButtons />
    </>
  );
}
