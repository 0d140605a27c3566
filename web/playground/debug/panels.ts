// The debugger's views, which load together when the first is used.
import '../../styles/debugger.css';
import { followPausedMachine } from './answers.ts';

export { ChipsPanel } from './ChipsPanel.tsx';
export { CyclesPanel } from './CyclesPanel.tsx';
export { FramePanel } from './FramePanel.tsx';
export { MemoryPanel } from './MemoryPanel.tsx';
export { MissingPanel } from './MissingPanel.tsx';
export { Overlay } from './Overlay.tsx';
export { PixelPanel } from './PixelPanel.tsx';
export { ScenePanel } from './ScenePanel.tsx';
export { StepPanel } from './StepPanel.tsx';

followPausedMachine();
