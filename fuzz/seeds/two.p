twin
- Delay -
active: true
lowMin: 0
lowMax: 100
- Duration -
lowMin: 800
lowMax: 800
- Count -
min: 2
max: 20
- Emission -
lowMin: 0
lowMax: 0
highMin: 10
highMax: 20
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Life -
lowMin: 0
lowMax: 0
highMin: 500
highMax: 900
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
independent: false
- Life Offset -
active: true
lowMin: 0
lowMax: 0
highMin: 10
highMax: 50
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- X Offset -
active: true
lowMin: -2
lowMax: 2
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Y Offset -
active: true
lowMin: 1
lowMax: 1
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Spawn Shape -
shape: square
- Spawn Width -
lowMin: 0
lowMax: 0
highMin: 8
highMax: 9
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Spawn Height -
lowMin: 0
lowMax: 0
highMin: 4
highMax: 4
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- X Scale -
lowMin: 0
lowMax: 0
highMin: 10
highMax: 16
relative: false
scalingCount: 3
scaling0: 0
scaling1: 1
scaling2: 0.5
timelineCount: 3
timeline0: 0
timeline1: 0.5
timeline2: 1
- Y Scale -
active: false
- Velocity -
active: true
lowMin: 0
lowMax: 5
highMin: 30
highMax: 60
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Angle -
active: true
lowMin: 80
lowMax: 100
highMin: 45
highMax: 135
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Rotation -
active: true
lowMin: 0
lowMax: 360
highMin: 90
highMax: 90
relative: true
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Wind -
active: true
lowMin: 0
lowMax: 0
highMin: 5
highMax: 5
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Gravity -
active: true
lowMin: 0
lowMax: 0
highMin: -9
highMax: -20
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Tint -
colorsCount: 6
colors0: 1
colors1: 0.5
colors2: 0
colors3: 0.2
colors4: 0
colors5: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Transparency -
lowMin: 0
lowMax: 0
highMin: 1
highMax: 1
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0
timeline1: 1
- Options -
attached: false
continuous: false
aligned: false
additive: false
behind: false
premultipliedAlpha: true
spriteMode: random
- Image Paths -
C:\art\red.jpg
art/tall.png
gone.png


twin
- Delay -
active: true
lowMin: 0
lowMax: 100
- Duration -
lowMin: 800
lowMax: 800
- Count -
min: 2
max: 20
- Emission -
lowMin: 0
lowMax: 0
highMin: 10
highMax: 20
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Life -
lowMin: 0
lowMax: 0
highMin: 500
highMax: 900
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
independent: false
- Life Offset -
active: true
lowMin: 0
lowMax: 0
highMin: 10
highMax: 50
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- X Offset -
active: true
lowMin: -2
lowMax: 2
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Y Offset -
active: true
lowMin: 1
lowMax: 1
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Spawn Shape -
shape: line
- Spawn Width -
lowMin: 0
lowMax: 0
highMin: 8
highMax: 9
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Spawn Height -
lowMin: 0
lowMax: 0
highMin: 4
highMax: 4
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- X Scale -
lowMin: 0
lowMax: 0
highMin: 10
highMax: 16
relative: false
scalingCount: 3
scaling0: 0
scaling1: 1
scaling2: 0.5
timelineCount: 3
timeline0: 0
timeline1: 0.5
timeline2: 1
- Y Scale -
active: false
- Velocity -
active: true
lowMin: 0
lowMax: 5
highMin: 30
highMax: 60
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Angle -
active: true
lowMin: 80
lowMax: 100
highMin: 45
highMax: 135
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Rotation -
active: true
lowMin: 0
lowMax: 360
highMin: 90
highMax: 90
relative: true
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Wind -
active: true
lowMin: 0
lowMax: 0
highMin: 5
highMax: 5
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Gravity -
active: true
lowMin: 0
lowMax: 0
highMin: -9
highMax: -20
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Tint -
colorsCount: 6
colors0: 1
colors1: 0.5
colors2: 0
colors3: 0.2
colors4: 0
colors5: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Transparency -
lowMin: 0
lowMax: 0
highMin: 1
highMax: 1
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0
timeline1: 1
- Options -
attached: false
continuous: true
aligned: false
additive: true
behind: false
premultipliedAlpha: true
spriteMode: single
- Image Paths -
red.png
