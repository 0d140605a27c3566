import type { Picture } from 'microcade';

/** The part of the picture that is shown, in fractions of its width and height. */
export interface Region {
  left: number;
  top: number;
  size: number;
}

export const WHOLE_PICTURE: Region = { left: 0, top: 0, size: 1 };

export interface Look {
  region: Region;
  crt: boolean;
  /** Out of sight, a canvas need not hold more pixels than the picture. */
  isUnseen?: boolean;
}

/** Shows pictures on a canvas. It scales them, and never decides a pixel's value. */
export type Painter = (picture: Picture, look: Look) => void;
