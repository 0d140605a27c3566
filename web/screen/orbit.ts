import fragmentSource from './orbit.frag?raw';
import vertexSource from './orbit.vert?raw';
import type { Scene } from './scene.ts';
import { linkShaders } from './webgl.ts';

export interface Orbit {
  yaw: number;
  pitch: number;
  zoom: number;
}

const VERTEX_FLOATS = 6;

/** Nothing if the browser has no WebGL2. */
export function orbitPainter(canvas: HTMLCanvasElement) {
  const gl = canvas.getContext('webgl2', { alpha: false });
  if (!gl) return undefined;
  const program = linkShaders(gl, vertexSource, fragmentSource);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  for (const attribute of [0, 1]) {
    gl.enableVertexAttribArray(attribute);
    gl.vertexAttribPointer(attribute, 3, gl.FLOAT, false, 4 * VERTEX_FLOATS, 12 * attribute);
  }
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.POLYGON_OFFSET_FILL);
  gl.polygonOffset(1, 1);
  gl.clearColor(0.07, 0.065, 0.11, 1);

  const draw = (mode: GLenum, vertices: Float32Array) => {
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW);
    gl.drawArrays(mode, 0, vertices.length / VERTEX_FLOATS);
  };
  return {
    paint({ triangles, lines }: Scene, { yaw, pitch, zoom }: Orbit): void {
      canvas.width = canvas.clientWidth * devicePixelRatio;
      canvas.height = canvas.clientHeight * devicePixelRatio;
      gl.viewport(0, 0, canvas.width, canvas.height);
      gl.uniform4f(
        gl.getUniformLocation(program, 'view'),
        yaw,
        pitch,
        zoom,
        canvas.width / canvas.height,
      );
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      draw(gl.TRIANGLES, triangles);
      draw(gl.LINES, lines);
    },
    /** Browsers allow few contexts, and would take the picture's away first. */
    release: () => gl.getExtension('WEBGL_lose_context')?.loseContext(),
  };
}
