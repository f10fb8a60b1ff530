import { brushTool } from './brush.ts';
import { courtyardTool } from './courtyard.ts';
import { eraserTool } from './eraser.ts';
import { outlineTool } from './outline.ts';
import { polygonTool } from './polygon.ts';
import { rectangleTool } from './rectangle.ts';
import { reshapeTool } from './reshape.ts';
import { routeTool } from './route.ts';
import { rulerTool } from './ruler.ts';
import { boxTool, selectTool } from './select.ts';
import { splitTool } from './split.ts';
import { voidTool } from './void.ts';
import { workArea } from './work-area.ts';

export const TOOLS = {
  select: selectTool,
  box: boxTool,
  outline: outlineTool,
  rectangle: rectangleTool,
  polygon: polygonTool,
  brush: brushTool,
  eraser: eraserTool,
  split: splitTool,
  reshape: reshapeTool,
  courtyard: courtyardTool,
  void: voidTool,
  ruler: rulerTool,
  workArea,
  route: routeTool,
};

export type ToolId = keyof typeof TOOLS;
