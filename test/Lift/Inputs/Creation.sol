// SPDX-License-Identifier: MIT
pragma solidity >=0.8.24;

contract Child {
    uint256 public immutable seed;

    constructor(uint256 given) payable {
        seed = given;
    }

    function half(uint256 x) external pure returns (uint256) {
        require(x % 2 == 0, "odd");
        return x / 2;
    }
}

contract Parent {
    address public immutable owner = msg.sender;
    uint256 immutable fee;
    Child public child;
    string public title;

    constructor(uint8 givenFee, string memory givenTitle) {
        fee = givenFee;
        title = givenTitle;
        child = new Child(givenFee);
    }

    function spawn(uint8 seed) external payable {
        child = new Child{value: msg.value}(seed + fee);
    }

    function tryHalf(uint256 x) external view returns (uint256) {
        try child.half(x) returns (uint256 half) {
            return half + fee;
        } catch Error(string memory reason) {
            return bytes(reason).length;
        } catch {
            return 0;
        }
    }

    function recent(bytes memory data) external returns (bytes32 word) {
        assembly {
            mcopy(0, add(data, 32), 32)
            tstore(1, add(mload(0), blobhash(0)))
            word := tload(1)
        }
    }

    receive() external payable {
        require(msg.value >= fee);
    }

    fallback() external {
        payable(owner).transfer(1);
    }
}

library Maths {
    function triple(uint256 x) public pure returns (uint256) {
        return 3 * x;
    }
}
