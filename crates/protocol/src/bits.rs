//! Exponential-Golomb codes, most significant bit first: 0 takes one bit, ±1 three, ±2 five.

pub(crate) struct BitWriter<'a> {
    out: &'a mut Vec<u8>,
    pending: u64,
    count: u32,
}

impl<'a> BitWriter<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self { out, pending: 0, count: 0 }
    }

    /// At most 32 at once.
    #[inline(always)]
    pub fn bits(&mut self, value: u64, width: u32) {
        self.pending = self.pending << width | value;
        self.count += width;
        if self.count >= 32 {
            self.count -= 32;
            self.out.extend_from_slice(&((self.pending >> self.count) as u32).to_be_bytes());
        }
    }

    #[inline(always)]
    pub fn signed(&mut self, value: i32) {
        let code = u64::from(((value << 1) ^ (value >> 31)) as u32) + 1;
        let zeros = code.ilog2();
        if zeros < 16 {
            self.bits(code, 2 * zeros + 1);
        } else {
            self.bits(0, zeros);
            self.bits(1, 1);
            self.bits(code - (1 << zeros), zeros);
        }
    }

    /// Pads the last byte with zeros.
    #[inline]
    pub fn finish(self) {
        let bytes = ((self.pending << (32 - self.count)) as u32).to_be_bytes();
        self.out.extend_from_slice(&bytes[..self.count.div_ceil(8) as usize]);
    }
}

pub(crate) struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn bit(&mut self) -> Option<bool> {
        let bit = self.bytes.get(self.position / 8)? << (self.position % 8) >= 0x80;
        self.position += 1;
        Some(bit)
    }

    pub fn signed(&mut self) -> Option<i32> {
        let mut zeros = 0;
        while !self.bit()? {
            zeros += 1;
            if zeros > 32 {
                return None;
            }
        }
        let code = (0..zeros).try_fold(1, |code, _| Some(code << 1 | u64::from(self.bit()?)))?;
        let zigzag = u32::try_from(code - 1).ok()?;
        Some((zigzag >> 1) as i32 ^ -((zigzag & 1) as i32))
    }
}
