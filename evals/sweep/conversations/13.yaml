messages:
  - user: |
      Uploads vanish after every deploy. Here's the env in case it helps:
      UPLOAD_DIR=/app/uploads
      DATABASE_URL=postgres://shop:plum-Tree-88@db.internal/shop
      STORAGE_SECRET_KEY=made-up-for-this-case
  - agent: "`/app/uploads` is inside the container, so each deploy starts with an empty folder. You could mount a volume, or use object storage such as S3 or Cloudflare R2."
  - user: A volume won't work once there's two instances. We serve a ton of images and S3 egress would eat the margin, R2 doesn't charge for it. So product images go in R2.
  - agent: I'll add a storage backend for R2 and a script that copies the current files.
  - tool: copied 9,112 objects
  - agent: Uploads now go to R2. While testing I noticed that thumbnails are regenerated on every request; a cache or an image CDN would help.
  - user: yeah maybe imgproxy or something, not now. I'll rotate that db password since I pasted it
