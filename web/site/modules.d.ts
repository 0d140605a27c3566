declare module 'virtual:gallery' {
  const examples: import('../playground/state/example.ts').Example[];
  export default examples;
}

declare module 'virtual:courses' {
  const lessons: import('../playground/state/example.ts').LessonEntry[];
  export default lessons;
}
