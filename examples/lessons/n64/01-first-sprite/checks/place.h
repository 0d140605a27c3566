enum { LEFT = 37, TOP = 171 };
