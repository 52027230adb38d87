FROM python:3.12-slim
WORKDIR /source
COPY . .
RUN pip install --no-cache-dir ".[postgres]" && useradd --create-home jarnac && install -d -o jarnac /data
USER jarnac
WORKDIR /data
ENV JARNAC_DATA_DIR=/data PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["jarnac", "serve", "--port", "8000", "--workers", "2", "--no-browser"]
