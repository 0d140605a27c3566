// In pixels.
enum { LEFT = 128, TOP = 104 };
