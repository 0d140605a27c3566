export { makeZip, readZip } from 'microcade';
