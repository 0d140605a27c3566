segments = 3
cameraX = 40
cameraY = 700
