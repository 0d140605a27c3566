// Lays a frame's primitives out in space: right, up and away from the eye, within about one unit.
import type { Geometry } from 'microcade';

type Point = [x: number, y: number, z: number];
type Primitive = Geometry['primitives'][number];
type Vertex = Primitive['vertices'][number];

/** Each vertex is x, y, z, red, green, blue. */
export interface Scene {
  triangles: Float32Array;
  lines: Float32Array;
}

const USUAL_LENS = [0.55, 0.41];
const [FRUSTUM, DROPPED, EDGE] = [
  [150, 145, 190],
  [230, 70, 90],
  [20, 18, 30],
] as const;

/** A sprite or a point has two corners at most. */
function cornersOf({ vertices }: Primitive): Vertex[] {
  const [first, second = first] = vertices;
  if (vertices.length > 2 || !first || !second) return vertices;
  const [left, top] = first;
  const [right, bottom, ...depth] =
    first === second ? [left + 1, top + 1, first[2], first[3]] : second;
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ].map((at) => [...at, ...depth] as Vertex);
}

function rangeOf(values: number[]): [least: number, most: number] {
  return values.reduce(
    ([least, most], value) => [Math.min(least, value), Math.max(most, value)],
    [Infinity, -Infinity],
  );
}

export function sceneOf({ width, height, primitives, lens, lights = [] }: Geometry): Scene {
  const [across = 1, up = 1] = lens ?? USUAL_LENS;
  const vertices = primitives.flatMap((primitive) => primitive.vertices);
  const [, farthest] = rangeOf(vertices.map(([, , , w]) => w));
  const hasDistances = farthest > 0;
  const [lowest, highest] = rangeOf(vertices.map(([, , z]) => z));

  // Without distances, depth or else the order of drawing stands in, and the view is a box.
  const place = (x: number, y: number, away: number): Point => {
    const spread = hasDistances ? 1.6 * away : 1.2;
    return [x * across * spread, y * up * spread, 1.6 * (away - (hasDistances ? 0.7 : 0.5))];
  };
  const pointOf = ([x, y, z, w]: Vertex, order: number) => {
    const standIn =
      highest > lowest && !hasDistances ? (highest - z) / (highest - lowest) : 1 - order;
    const away = w ? w / farthest : hasDistances ? 1.05 + 0.1 * standIn : standIn;
    return place((2 * x) / width - 1, 1 - (2 * y) / height, away);
  };

  const [triangles, lines]: [number[], number[]] = [[], []];
  const add = (list: number[], colour: readonly number[], ...points: (Point | undefined)[]) => {
    for (const point of points) if (point) list.push(...point, ...colour.map((part) => part / 255));
  };
  const outline = (colour: readonly number[], points: Point[]) => {
    for (const [index, point] of points.entries()) add(lines, colour, points.at(index - 1), point);
  };

  primitives.forEach((primitive, index) => {
    const points = cornersOf(primitive).map((vertex) => pointOf(vertex, index / primitives.length));
    if (primitive.vertices.length === 3 || !primitive.isDrawn)
      outline(primitive.isDrawn ? EDGE : DROPPED, points);
    for (let corner = 2; primitive.isDrawn && corner < points.length; corner++) {
      add(triangles, primitive.colour, points[0], points[corner - 1], points[corner]);
    }
  });

  const [near = [], far = []] = [0, 1.15].map((away) =>
    [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(([x = 0, y = 0]) => place(x, y, away)),
  );
  outline(FRUSTUM, near);
  outline(FRUSTUM, far);
  for (const [index, point] of near.entries()) add(lines, FRUSTUM, point, far[index]);
  for (const { colour, direction } of lights) {
    const along = (part: number, aside = 0) =>
      direction.map((value, axis) => value * part + (axis === 1 ? aside : 0)) as Point;
    add(
      lines,
      colour,
      along(1.1),
      along(0.6),
      along(0.6),
      along(0.7, 0.04),
      along(0.6),
      along(0.7, -0.04),
    );
  }
  return { triangles: new Float32Array(triangles), lines: new Float32Array(lines) };
}
