declare module 'virtual:gallery' {
  const examples: import('../playground/state/example.ts').Example[];
  export default examples;
}
