import type { Grader, GraderPool } from 'microcade/lessons';
import { connect } from './services.ts';

/** Workers of their own, so that grading neither stalls the picture nor dies with it. */
export const graders: GraderPool = {
  size: Math.min(navigator.hardwareConcurrency, 4),
  async start() {
    const { worker, services } = connect();
    const grader = (await (await services).openGrader()) as unknown as Grader;
    return { grader, stop: () => worker.terminate() };
  },
};
