// A worker of `microcade check`.
import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { Grader } from 'microcade/lessons';

expose(new Grader(), workerData);
