declare module 'virtual:gallery' {
  const examples: import('../playground/state/catalogue.ts').Example[];
  export default examples;
}

declare module 'virtual:courses' {
  const lessons: import('../playground/state/catalogue.ts').LessonEntry[];
  export default lessons;
}
