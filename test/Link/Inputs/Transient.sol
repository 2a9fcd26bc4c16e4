pragma solidity ^0.8.28;

contract Jar {
    mapping(address => uint256) public savings;
    bool private transient busy;

    modifier exclusive() {
        require(!busy); // FIX
        busy = true;
        _;
        busy = false;
    }

    function save() external payable exclusive {
        savings[msg.sender] += msg.value;
    }

    function empty() external exclusive {
        (bool sent, ) = msg.sender.call{value: savings[msg.sender]}("");
        require(sent);
        savings[msg.sender] = 0;
    }
}
