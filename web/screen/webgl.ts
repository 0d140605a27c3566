import type { Painter } from './painter.ts';
import fragmentSource from './picture.frag?raw';
import vertexSource from './picture.vert?raw';

type Variant = 'SHARP' | 'CRT' | 'GRID';

// Screen pixels for each of the console's, from which lines between them help.
const GRID_SCALE = 12;

export function linkShaders(
  gl: WebGL2RenderingContext,
  vertex: string,
  fragment: string,
): WebGLProgram {
  const program = gl.createProgram();
  const sources = [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const;
  for (const [type, source] of sources) {
    const shader = gl.createShader(type);
    if (!shader) continue;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}

function prepare(gl: WebGL2RenderingContext): Map<Variant, WebGLProgram> {
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return new Map();
}

/** Nothing if the browser has no WebGL2. `repaint` is called when a lost context comes back. */
export function webglPainter(
  canvas: HTMLCanvasElement,
  shownWidth: () => number,
  repaint: () => void,
): Painter | undefined {
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
  if (!gl) return undefined;
  let programs = prepare(gl);
  canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
  canvas.addEventListener('webglcontextrestored', () => {
    programs = prepare(gl);
    repaint();
  });

  return ({ width, height, pixels }, { region, crt }) => {
    if (gl.isContextLost()) return;
    const wanted = { width: shownWidth(), height: Math.round(shownWidth() * 0.75) };
    if (canvas.width !== wanted.width || canvas.height !== wanted.height)
      Object.assign(canvas, wanted);
    const scaleX = wanted.width / (width * region.size);
    const variant = scaleX >= GRID_SCALE ? 'GRID' : crt ? 'CRT' : 'SHARP';
    const program =
      programs.get(variant) ??
      linkShaders(gl, vertexSource, fragmentSource.replace('\n', `\n#define ${variant}\n`));
    programs.set(variant, program);

    const uniform = (name: string) => gl.getUniformLocation(program, name);
    gl.useProgram(program);
    gl.uniform3f(uniform('region'), region.left, region.top, region.size);
    gl.uniform2f(uniform('size'), width, height);
    gl.uniform2f(uniform('scale'), scaleX, wanted.height / (height * region.size));
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.viewport(0, 0, wanted.width, wanted.height);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
}
