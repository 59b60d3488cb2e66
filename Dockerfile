FROM python:3.12-slim
ENV PYTHONUNBUFFERED=1 GAMUT_DATA_DIR=/data
COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements.txt /source
RUN useradd --system gamut && install -d -o gamut /data
USER gamut
VOLUME /data
EXPOSE 8000
# As process 1, Python would ignore SIGTERM, and Docker would wait before it kills.
STOPSIGNAL SIGINT
ENTRYPOINT ["gamut"]
CMD ["serve", "--host", "0.0.0.0"]
